/** Submits, sizes, follows and audits MapReduce jobs. */
package io.github.avrojoin.mapreduce.job;
