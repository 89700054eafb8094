/**
 * Turns what the tasks found into the account of a run: counts, hints, broken expectations, and
 * their JSON and HTML.
 */
package io.github.avrojoin.command.report;
