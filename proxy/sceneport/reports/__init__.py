"""Reports that people and CI systems read: HTML pages and JUnit files."""
