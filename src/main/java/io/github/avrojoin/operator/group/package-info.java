/** Brings the rows of each key down to one: totals, distinct rows and latest rows. */
package io.github.avrojoin.operator.group;
