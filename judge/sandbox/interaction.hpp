#pragma once

#include "judge/sandbox/slot_client.hpp"

namespace gavel {

/// One side of an interaction.
struct Party {
  SlotClient& slot;
  const RunRequest& request;
};

/// The work of `Sandbox::interact`, on two idle slots.
InteractionResult run_interaction(const Party& solution, const Party& interactor,
                                  int accepting_code, const std::stop_token& stop,
                                  bool keep_dialogue);

}  // namespace gavel
