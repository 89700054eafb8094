/**
 * Matching rows by key in bounded memory, and what each join type emits and counts. Free of Hadoop.
 */
package io.github.avrojoin.match;
