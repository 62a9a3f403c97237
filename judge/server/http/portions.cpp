#include "judge/server/http/portions.hpp"

namespace gavel {
namespace {

constexpr Bytes kWholeBodyLimit = 512 * kKiB;
constexpr int kPortionsAtOnce = 16;
constexpr Bytes kPortionBacklogLimit = 64 * kMiB;

}  // namespace

HttpResponse portioned_response(std::string_view content_type, NextPortion next,
                                std::string filler) {
  std::string start;
  for (int count = 0; count < kPortionsAtOnce && start.size() < kWholeBodyLimit; ++count) {
    if (!next(start)) return text_response(content_type, std::move(start));
  }
  const auto stream = std::make_shared<HttpStream>(kPortionBacklogLimit);
  stream->send(start);
  stream->on_drained([weak = std::weak_ptr(stream), mutex = std::make_shared<std::mutex>(),
                      shared = std::make_shared<NextPortion>(std::move(next)),
                      filler = std::move(filler)] {
    const std::lock_guard guard(*mutex);
    const auto alive = weak.lock();
    if (!alive || !alive->is_open() || alive->backlog() > 0) return;
    std::string portion;
    const bool more = (*shared)(portion);
    alive->send(portion.empty() && more ? filler : portion);
    if (!more) alive->close();
  });
  return stream_response(content_type, stream);
}

}  // namespace gavel
