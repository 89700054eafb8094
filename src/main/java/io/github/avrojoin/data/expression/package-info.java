/** SQL expressions: parsed, checked against their columns, and evaluated over encoded rows. */
package io.github.avrojoin.data.expression;
