"""The JSON that the API, the sockets and the pages share."""
