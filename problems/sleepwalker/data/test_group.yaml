output_validator_args: [float_relative_tolerance, "1e-6"]
