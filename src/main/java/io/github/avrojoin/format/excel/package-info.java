/** Reads and writes Excel workbooks. */
package io.github.avrojoin.format.excel;
