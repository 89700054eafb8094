/**
 * The Hadoop plumbing: it submits a piece of work as a MapReduce job, and brings back its files,
 * notes and errors.
 */
package io.github.avrojoin.job;
