// The computer at the other end of the cable. rp2040js enumerates the device and opens its serial
// port; this adds closing that port, typing of any length, a terminal's answer, and the capture of HID reports.

import { DescriptorType, USBCDC } from 'rp2040js';

import { hex } from './log.js';

const DTR_AND_RTS = 0b11;
const STATUS_QUERY = '\x1b[5n';
const STATUS_ANSWER = '\x1b[0n';
const HID_CLASS = 3;
const INTERFACE_CLASS_FIELD = 5;
const ENDPOINT_ADDRESS_FIELD = 2;
const ENDPOINT_IN = 0x80;

function isHidEndpoint(descriptors, endpoint) {
  let interfaceClass = null;
  for (let start = 0; start < descriptors.length; start += descriptors[start]) {
    const type = descriptors[start + 1];
    if (type === DescriptorType.Interface) {
      interfaceClass = descriptors[start + INTERFACE_CLASS_FIELD];
    } else if (type === DescriptorType.Endpoint && interfaceClass === HID_CLASS) {
      if (descriptors[start + ENDPOINT_ADDRESS_FIELD] === (ENDPOINT_IN | endpoint)) return true;
    }
  }
  return false;
}

export class Host extends USBCDC {
  constructor(mcu, log) {
    super(mcu.usbCtrl);
    this.terminalOpen = true;
    this.typed = [];
    this.terminalAnswers = true;
    this.latest = '';
    this.onSerialData = (bytes) => {
      log.add('console', hex(bytes));
      this.answerStatusQuery(bytes);
    };

    const { onEndpointRead, onEndpointWrite } = this.usb;
    this.usb.onEndpointRead = (endpoint, size) => {
      this.refill();
      onEndpointRead(endpoint, size);
    };
    this.usb.onEndpointWrite = (endpoint, bytes) => {
      if (isHidEndpoint(this.descriptors, endpoint)) log.add('report', hex(bytes));
      else onEndpointWrite(endpoint, bytes);
    };
  }

  /** The query may come in two packets. */
  answerStatusQuery(bytes) {
    const text = this.latest + String.fromCharCode(...bytes);
    this.latest = text.slice(1 - STATUS_QUERY.length);
    if (this.terminalAnswers && text.includes(STATUS_QUERY)) this.type(Buffer.from(STATUS_ANSWER));
  }

  setTerminal(open, answers) {
    this.terminalAnswers = answers;
    this.terminalOpen = open;
    if (this.initialized) this.cdcSetControlLineState();
  }

  /** USBCDC also calls this, as the last step of enumeration. */
  cdcSetControlLineState() {
    super.cdcSetControlLineState(this.terminalOpen ? DTR_AND_RTS : 0);
  }

  type(bytes) {
    for (const byte of bytes) this.typed.push(byte);
    this.refill();
  }

  /** USBCDC drops what does not fit its FIFO. */
  refill() {
    while (this.typed.length > 0 && !this.txFIFO.full) this.sendSerialByte(this.typed.shift());
  }
}
