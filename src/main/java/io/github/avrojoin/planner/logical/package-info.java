/** The stages of a plan: what is computed, whichever way it runs. */
package io.github.avrojoin.planner.logical;
