/**
 * Keys as bytes whose order is their values' order, so that hashing, sorting and filtering share
 * one comparison. Free of Hadoop.
 */
package io.github.avrojoin.data.key;
