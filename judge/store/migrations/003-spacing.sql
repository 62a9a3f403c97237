ALTER TABLE test_results ADD COLUMN spacing_credit REAL;
