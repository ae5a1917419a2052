FROM python:3.13-slim-trixie

RUN apt-get update \
    && apt-get install -y --no-install-recommends git openssh-client valkey-server \
    && rm -rf /var/lib/apt/lists/*

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt '/source[postgres]' \
    && useradd --create-home blog \
    && install -d -o blog -m 700 /data

USER blog
ENV BLOG_MANAGER_HOME=/data
VOLUME /data
EXPOSE 8000
CMD ["blog-manager", "serve", "--host", "0.0.0.0"]
