/** The values of the public API: requests, reports and exceptions. All are immutable. */
package io.github.avrojoin.spec;
