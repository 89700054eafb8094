/**
 * Single values between their text and their Avro encoding. Nothing here depends on the machine's
 * locale or time zone.
 */
package io.github.avrojoin.data.value;
