"""Find how an unchecked number follows from earlier ones, and write that as formula comments."""
