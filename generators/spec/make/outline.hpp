#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generators/spec/make/settings.hpp"

namespace gavel::spec {

using SettingList = decltype(Request::settings);

/// Both lists; where they name the same thing, `later` wins.
SettingList merged(SettingList earlier, const SettingList& later);

/// A rule between all pairs of rounds takes quadratic time, so plans keep to this many of them.
inline constexpr Int kMostPairedRounds = 1500;

/// Sorts a spec's variables by their use: sizes, lists, indices and so on. Plans derive their
/// settings from that.
class Outline {
 public:
  /// Throws SpecError for an unknown group.
  Outline(const Spec& input_spec, const std::string& group);

  struct Size {
    std::string name;
    Int most = 0;  ///< When all sizes are as large as they may be.
    bool is_text = false;
    bool is_paired = false;  ///< It counts rounds with a `pairs` or `against` rule.
    /// For a size whose bound other sizes set, as in k <= n: the setting for half of that bound. At
    /// the bound itself there is often nothing to choose, as in a complete graph.
    std::string half;
  };

  /// Settings for the largest input in which no size passes `cap`.
  SettingList sizes_up_to(Int cap) const;
  /// Roughly how many bytes such an input has.
  Int bytes_up_to(Int cap) const;
  /// The largest cap that keeps an input to about this many bytes.
  Int cap_for(Int bytes) const;

  const Spec& spec;
  std::string case_counter;          ///< Empty if the input is no series of test cases.
  std::vector<Size> sizes;           ///< Without the case counter.
  std::vector<std::string> texts;    ///< The strings, each also among `sizes`.
  std::vector<std::string> lists;    ///< Numbers of which a case has many, the indices aside.
  std::vector<std::string> singles;  ///< Numbers of which a case has one.
  /// Numbers that lie between the ends of a list or among the nodes, and the ends of intervals.
  std::vector<std::string> indices;
  /// Graphs, grids and figures: what has shapes and no range.
  std::vector<Subject> structures;
  std::vector<std::string> line_mixes;
  std::vector<std::string> relations;
  /// Settings that put the ends of ranges, and the named nodes of a graph, far apart.
  SettingList far_apart;
  /// The cap at which sizes that limit each other, as in h * w <= 10^6, share the limit evenly.
  /// Without such sizes it is above them all.
  Int even_cap = 0;

 private:
  void add_items(const std::vector<Item>& items, bool in_list, const Graph* graph);
  void add_line(const Line& line, bool in_list, const Graph* graph);
  void send_named_nodes_apart();
  bool is_index(int variable) const;
  std::string half_setting(int variable, Values largest) const;
  Values assumed_at(Int cap) const;
  bool sizes_fit(Int cap) const;

  Settings free_;
  std::vector<int> node_counts_;
  bool limits_sum_of_cases_ = false;
};

}  // namespace gavel::spec
