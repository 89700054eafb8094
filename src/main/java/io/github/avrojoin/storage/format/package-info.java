/** What a format of files is. Each lives in a package below this one. */
package io.github.avrojoin.storage.format;
