/** Pages of keyed rows, and sorting and buffering them in bounded memory. Free of Hadoop. */
package io.github.avrojoin.operator.sort;
