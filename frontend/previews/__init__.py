"""The pictures that chat programs show for a link."""
