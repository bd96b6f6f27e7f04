"""Any runner's Cucumber reports, read into one shape, and the evidence bundles that hold them."""
