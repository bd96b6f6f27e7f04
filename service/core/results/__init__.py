"""What a monitor's run and an execution of scenarios come to, whoever ran them."""
