/**
 * What every part needs: errors in {@code problem}, the table of options in {@code option}, text
 * for people in {@code display}, and file systems in {@code fs}.
 */
package io.github.avrojoin.common;
