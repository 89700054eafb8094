/** How rows travel from mappers to reducers. */
package io.github.avrojoin.mapreduce.shuffle;
