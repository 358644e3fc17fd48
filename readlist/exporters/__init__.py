"""Papers as text in other formats. Exporters are pure: they write nothing themselves."""
