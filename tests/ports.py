import socket


def free_port():
    """A port for a server that starts a little later, which no other test can be given meanwhile.

    Closing a connection leaves its port in TIME_WAIT for a minute. The system then gives the port only to a
    server that asks for it by number.
    """
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()):
        listener.accept()[0].close()
        return listener.getsockname()[1]
