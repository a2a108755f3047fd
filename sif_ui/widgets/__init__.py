"""Controls, notices and charts that several pages share."""
