"""Writes every-type.orc into the current folder. It needs pyarrow."""
from datetime import date, datetime, timezone
from decimal import Decimal

import pyarrow as pa
import pyarrow.orc as orc

UTC = timezone.utc
COLUMNS = {
    "flag": (pa.bool_(), True, False),
    "i8": (pa.int8(), -(2**7), 2**7 - 1),
    "i16": (pa.int16(), -(2**15), 2**15 - 1),
    "i32": (pa.int32(), -(2**31), 2**31 - 1),
    "i64": (pa.int64(), -(2**63), 2**63 - 1),
    "f": (pa.float32(), 1.5, float("nan")),
    "d": (pa.float64(), -0.125, float("inf")),
    "s": (pa.string(), "東京", ""),
    "bytes": (pa.binary(), b"\x00\xff", b""),
    "day": (pa.date32(), date(1969, 12, 31), date(9999, 12, 31)),
    "local": (pa.timestamp("us"), datetime(2024, 2, 29, 12, 0, 0, 1), datetime(1970, 1, 1)),
    "instant": (pa.timestamp("us", "UTC"), datetime(1960, 1, 1, tzinfo=UTC), datetime(2200, 1, 1, 0, 0, 1, tzinfo=UTC)),
    "narrow": (pa.decimal128(5, 2), Decimal("-1.25"), Decimal("0")),
    "wide": (pa.decimal128(38, 10), Decimal("1234567890123456789012345678.0123456789"), Decimal("-0.0000000001")),
    "list": (pa.list_(pa.int32()), [1, None], []),
    "map": (pa.map_(pa.string(), pa.int64()), [("k", 1)], []),
    "pairs": (pa.map_(pa.int32(), pa.string()), [(7, "v")], []),
    "record": (pa.struct([("n", pa.int32()), ("tags", pa.list_(pa.string()))]), {"n": 1, "tags": ["a"]}, {}),
}
ORDER = [i % 3 if i < 2100 else i // 2100 - 1 for i in range(8400)]

table = pa.table({name: pa.array([(first, None, last)[i] for i in ORDER], kind) for name, (kind, first, last) in COLUMNS.items()})
orc.write_table(table, "every-type.orc", compression="zstd", stripe_size=1, batch_size=3000, dictionary_key_size_threshold=1.0)
