/** Carries a command through its plan: checks it, runs its stages and publishes its outputs. */
package io.github.avrojoin.command;
