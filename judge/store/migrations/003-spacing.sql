ALTER TABLE test_results ADD COLUMN spacing_credit REAL;
ALTER TABLE test_results ADD COLUMN stopped INTEGER NOT NULL DEFAULT 0;
