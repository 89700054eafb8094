/** The command line and job files. They use only the public API. */
package io.github.avrojoin.cli;
