"""What other programs use: environments, policies as strategies, and a strategy's move."""
