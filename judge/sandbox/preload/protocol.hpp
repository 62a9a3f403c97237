#pragma once

#include <cstddef>

// What a slot and its fork server say to each other (slot/fork_server.hpp).
namespace gavel::preload {

/// The server's end of its socket. It writes one byte there when it is ready.
inline constexpr int kServerSocket = 3;

/// A request is these descriptors, after the run's three streams. Its bytes mean nothing.
inline constexpr std::size_t kPidNamespace = 3;
inline constexpr std::size_t kMountNamespace = 4;
/// A pipe. The program writes its pid_t there once it is confined, and only then runs.
inline constexpr std::size_t kReportPipe = 5;
inline constexpr std::size_t kRequestDescriptors = 6;

}  // namespace gavel::preload
