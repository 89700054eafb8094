package io.github.avrojoin.storage.format;

import io.github.avrojoin.common.problem.Feedback;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.spec.Table;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What is known of a table before its files are looked at.
 *
 * @param keys columns that the request names, which help to find a header
 * @param inferred types for untyped columns, by their exact names
 * @param fromFolders columns that {@code k=v} folders supply, which a file may therefore lack
 */
public record ReadContext(
    Table options,
    ValueFormat valueFormat,
    List<String> keys,
    Map<String, String> inferred,
    Set<String> fromFolders,
    Feedback feedback) {}
