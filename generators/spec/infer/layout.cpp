#include "generators/spec/infer/layout.hpp"

namespace gavel::spec::inference {

Int Formula::value(Int left, Int right) const {
  switch (form) {
    case Form::Constant:
      return offset;
    case Form::Same:
      return left + offset;
    case Form::Double:
      return 2 * left + offset;
    case Form::Sum:
      return left + right + offset;
    case Form::Difference:
      return left - right + offset;
    case Form::Product:
      return left * right + offset;
    case Form::PowerOfTwo:
      return left < 0 || left > 100 ? -kEndless : (Int{1} << static_cast<int>(left)) + offset;
    case Form::Pairs:
      break;
  }
  return left * (left - 1) / 2 + offset;
}

std::string Formula::text(const std::vector<std::string>& names) const {
  if (form == Form::Constant) return std::to_string(offset);
  std::string written = names[first];
  if (form == Form::Double) written = "2*" + written;
  if (form == Form::Sum) written += "+" + names[second];
  if (form == Form::Difference) written += "-" + names[second];
  if (form == Form::Product) written += "*" + names[second];
  if (form == Form::PowerOfTwo) written = "2^" + written;
  if (form == Form::Pairs) written += "*(" + names[first] + "-1)/2";
  if (offset > 0) written += '+';
  return offset == 0 ? written : written + std::to_string(offset);
}

bool is_count(const Layout& layout, int id) {
  bool found = false;
  for_each_step(layout.steps, [&](const Step& step, int) { found = found || step.count.uses(id); });
  for_each_line(layout.steps, [&](const std::vector<Slot>& slots, int) {
    for (const Slot& slot : slots) found = found || (slot.size && slot.size->uses(id));
  });
  return found;
}

const std::vector<Slot>* only_line_of(const Step& step) {
  const bool is_one_line = step.body.size() == 1 && step.body[0].kind == Step::Kind::Line;
  return is_one_line ? &step.body[0].slots : nullptr;
}

}  // namespace gavel::spec::inference
