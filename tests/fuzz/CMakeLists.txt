# The targets run on their corpus as ordinary tests. libfuzzer/ links the same ones to libFuzzer.
gavel_tests(fuzz_corpus gavel_server gavel_classroom)
