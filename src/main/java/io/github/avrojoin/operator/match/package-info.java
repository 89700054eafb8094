/** Finds each row's partners, and knows what each join type emits. Free of Hadoop. */
package io.github.avrojoin.operator.match;
