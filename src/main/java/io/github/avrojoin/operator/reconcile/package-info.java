/** What a diff and an upsert make of the rows that their join pairs. */
package io.github.avrojoin.operator.reconcile;
