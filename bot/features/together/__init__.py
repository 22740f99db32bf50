"""One table that a whole channel plays: `/new together:true`."""
