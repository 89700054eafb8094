/** What the file formats have in common: reaching a file, and reading or writing its rows. */
package io.github.avrojoin.format;
