#include "judge/statement/booklet/words.hpp"

#include <algorithm>
#include <array>

namespace gavel::statement {
namespace {

// clang-format off
constexpr std::array<BookletWords, 8> kBookletWords = {{
    {"en", "Problems", "Problem", "Time limit", "Memory limit", "Input file", "Output file",
     "Interactive", "Sample input", "Sample output", "Judge", "Your program",
     "Constraints", "Subtask", "Points", "Requires"},
    {"zh", "试题册", "题目", "时间限制", "内存限制", "输入文件", "输出文件",
     "交互题", "样例输入", "样例输出", "交互器", "你的程序",
     "数据范围", "子任务", "分值", "依赖"},
    {"de", "Aufgaben", "Aufgabe", "Zeitlimit", "Speicherlimit", "Eingabedatei", "Ausgabedatei",
     "Interaktiv", "Beispieleingabe", "Beispielausgabe", "Jury", "Dein Programm",
     "Beschränkungen", "Teilaufgabe", "Punkte", "Setzt voraus"},
    {"es", "Problemas", "Problema", "Límite de tiempo", "Límite de memoria", "Archivo de entrada",
     "Archivo de salida", "Interactivo", "Entrada de ejemplo", "Salida de ejemplo", "Juez",
     "Tu programa", "Restricciones", "Subtarea", "Puntos", "Requiere"},
    {"fr", "Problèmes", "Problème", "Limite de temps", "Limite de mémoire", "Fichier d’entrée",
     "Fichier de sortie", "Interactif", "Exemple d’entrée", "Exemple de sortie", "Juge",
     "Votre programme", "Contraintes", "Sous-tâche", "Points", "Requiert"},
    {"it", "Problemi", "Problema", "Limite di tempo", "Limite di memoria", "File di input",
     "File di output", "Interattivo", "Input di esempio", "Output di esempio", "Giudice",
     "Il tuo programma", "Assunzioni", "Subtask", "Punti", "Richiede"},
    {"ja", "問題冊子", "問題", "実行時間制限", "メモリ制限", "入力ファイル", "出力ファイル",
     "インタラクティブ", "入力例", "出力例", "ジャッジ", "あなたのプログラム",
     "制約", "小課題", "配点", "前提"},
    {"ru", "Задачи", "Задача", "Ограничение по времени", "Ограничение по памяти", "Входной файл",
     "Выходной файл", "Интерактивная", "Пример ввода", "Пример вывода", "Жюри", "Ваша программа",
     "Ограничения", "Подзадача", "Баллы", "Необходимые подзадачи"},
}};
// clang-format on

}  // namespace

std::string_view base_language(std::string_view language) {
  return language.substr(0, language.find_first_of("-_"));
}

const BookletWords& booklet_words(std::string_view language) {
  const auto* found =
      std::ranges::find(kBookletWords, base_language(language), &BookletWords::language);
  return found == kBookletWords.end() ? kBookletWords[0] : *found;
}

}  // namespace gavel::statement
