"""What aligned rows say about which form renders a name."""
