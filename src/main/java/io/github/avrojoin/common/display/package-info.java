/** Values, tables and suggestions as users see them. */
package io.github.avrojoin.common.display;
