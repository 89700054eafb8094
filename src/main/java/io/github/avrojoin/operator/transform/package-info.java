/** What is done to each row on its own. It runs in whichever task has the row at hand. */
package io.github.avrojoin.operator.transform;
