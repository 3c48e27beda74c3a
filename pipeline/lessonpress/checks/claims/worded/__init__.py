"""Claims in plain words: "12 times 4 is 48", "30 of 200 (15%)", "10 km (6.2 miles)"."""
