/** Every option, declared once for the command line, job files and the API's messages. */
package io.github.avrojoin.common.option;
