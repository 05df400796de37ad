id: dns_record
title: DNS record
description: Adds a record to one of the company's DNS zones.
keywords: [dns, dns record, cname, subdomain, zone, hostname]
examples:
  - Add a CNAME record for www.example.com pointing to lb.example.com
  - Create a DNS entry with a TTL of 300 seconds
  - Point a subdomain at an IP address

intake_schema:
  - { id: hostname, prompt: Which name is the record for?, extract: { cues: [for, point, name, host] } }
  - { id: record_type, prompt: Which type of record?, type: select, options: [A, AAAA, CNAME, MX, TXT] }
  - { id: value, prompt: What should it point to or hold?, extract: { cues: [to, at, value, target], quoted: true } }
  - {
      id: ttl,
      title: TTL,
      prompt: 'What is its TTL, in seconds?',
      type: number,
      min: 30,
      default: 3600,
      extract: { cues: [ttl, seconds] },
    }

steps: [{ id: record, tool: eval.record }]
