#pragma once

#include <vector>

#include "judge/sandbox/slot_client.hpp"

namespace gavel {

/// The work of `Sandbox::run_group`, given an idle slot for each member.
GroupRun run_group_in(const std::vector<SlotClient*>& slots, const GroupRequest& group,
                      const std::stop_token& stop);

}  // namespace gavel
