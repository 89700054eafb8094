/** Files on any Hadoop file system, and proof that they have not changed. */
package io.github.avrojoin.common.fs;
