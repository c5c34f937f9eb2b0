"""Shows results: as text for the terminal, as pictures, as web pages and as spreadsheets."""
