/** Reads and writes Excel workbooks. */
package io.github.avrojoin.storage.format.excel;
