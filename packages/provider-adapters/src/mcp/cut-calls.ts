import { isJSONRPCRequest, type ProtocolError, type StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

const CUT = { code: -32_000, message: 'The response ended before the result of the call' };

/**
 * When a server dies during a call, the client by itself waits out the whole timeout. This fails the call as soon as
 * its response has ended and cannot be resumed. The client ignores the failure of a call that has its result.
 */
export function failCutCalls(transport: StreamableHTTPClientTransport): void {
  const send = transport.send.bind(transport);
  transport.send = (message, options) => {
    if (!isJSONRPCRequest(message) || message.method !== 'tools/call') return send(message, options);
    const onRequestStreamEnd = (): void => {
      options?.onRequestStreamEnd?.();
      transport.onmessage?.({ jsonrpc: '2.0', id: message.id, error: CUT });
    };
    return send(message, { ...options, onRequestStreamEnd });
  };
}

export function isCutCall({ code, message }: ProtocolError): boolean {
  return code === CUT.code && message.includes(CUT.message);
}
