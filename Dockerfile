FROM python:3.11-slim
COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt '/src[postgres]' \
    && useradd --system pointwright \
    && install --directory --owner pointwright /data
USER pointwright
ENV POINTWRIGHT_DATA=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=5m CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health/')"]
CMD ["pointwright", "serve", "--host", "0.0.0.0"]
