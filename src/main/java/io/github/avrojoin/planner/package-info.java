/** The stages of a plan, how names are bound to them, and how a join's strategy is chosen. */
package io.github.avrojoin.planner;
