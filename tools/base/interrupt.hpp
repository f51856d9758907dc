// Ctrl-C as a flag that long work polls, so that it unwinds and leaves nothing half done.
#pragma once

namespace gavel {

// SIGINT, SIGTERM and SIGHUP set the flag; a second one ends the process at once.
void catch_interrupts();

bool interrupted();
void throw_if_interrupted();

// Readable once the flag is set, for use in poll(). Never read from it.
int interrupt_descriptor();

}  // namespace gavel
