#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "judge/server/api/change_log.hpp"
#include "judge/server/api/objects.hpp"
#include "judge/server/http/message.hpp"

namespace gavel {

/// One connection to the event feed. It makes events only as fast as the client takes them, from
/// what its caller sees at that moment.
class FeedReader {
 public:
  /// Throws a Refusal if the contest or the `since_token` is unknown.
  FeedReader(Site& site, ChangeLog& log, const HttpRequest& request);

  const std::shared_ptr<HttpStream>& stream() const { return stream_; }
  bool is_anonymous() const { return caller_ == 0; }
  bool is_organisers() const { return organisers_; }

  /// Sends the next portion, unless the client has yet to take the last. Safe from any thread.
  void pump();

 private:
  struct Event {
    std::string_view type;
    std::string id;  ///< Empty for the contest and the state.
    std::string data;
  };

  void send_portion();
  /// Puts the next few submissions, with their judgements, at the front of what is pending.
  void queue_submissions_after(const ApiView& api, Id after);
  void render(const ApiView& api, const FeedItem& item);
  void render_setup(const ApiView& api);
  void render_submission(const ApiView& api, const SubmissionRecord& submission);
  void render_judgement(const ApiView& api, const FeedItem& item);
  void render_clarification(const ApiView& api, Id id);
  /// Sends the objects that differ from when they were last sent, and the end of those now missing.
  void refresh(std::string_view type, const boost::json::array& objects);
  void refresh_single(std::string_view type, const boost::json::object& object);
  void emit(std::string_view type, const boost::json::object& object);
  void emit_text(std::string_view type, std::string id, std::string data);
  /// Sends the teams again if the object names one that the client has not heard of.
  void introduce_teams(const ApiView& api, const boost::json::object& object);
  std::string take_lines();

  Site& site_;
  ChangeLog& log_;
  const Id caller_;
  const std::string contest_id_;
  const bool stays_open_;
  bool organisers_ = false;
  std::string access_;  ///< The caller's password and role. The feed ends when they change.
  std::set<std::string, std::less<>> types_;  ///< Empty for all.
  const std::shared_ptr<HttpStream> stream_;

  std::mutex mutex_;
  ChangeLog::Stamp read_until_ = 0;
  ChangeLog::Stamp sent_until_ = 0;  ///< 0 until all that existed at first has been sent.
  std::deque<FeedItem> pending_;
  boost::json::array languages_;
  std::map<std::string_view, std::map<std::string, std::string>> known_;
  std::vector<Event> events_;
  Bytes event_bytes_ = 0;
  std::uint64_t event_count_ = 0;
  std::chrono::steady_clock::time_point last_sent_ = std::chrono::steady_clock::now();
};

}  // namespace gavel
