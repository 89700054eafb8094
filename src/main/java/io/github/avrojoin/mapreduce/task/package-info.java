/** What runs inside a map or reduce task, and what it tells the driver. */
package io.github.avrojoin.mapreduce.task;
